import pytest

from apps.stories.models import Story
from apps.summaries.services.preparing import prepare
from tests.summaries.stories import add_reports


@pytest.fixture
def story(db):
    """A market fire, in two English reports and a Thai one."""
    story = add_reports(
        Story.objects.create(),
        (
            "Fire destroys Harbour Road market",
            (
                "A fire destroyed the Harbour Road market in Phuket on Monday and injured 9 traders. "
                "Firefighters needed six hours to bring the flames under control."
            ),
        ),
        (
            "Fire destroys Harbour Road market, police say",
            (
                "Police in Phuket blamed a faulty freezer for the fire at the Harbour Road market. "
                "Some 200 stalls selling fish and vegetables were lost."
            ),
        ),
        ("ไฟไหม้ตลาดภูเก็ต", "ไฟไหม้ตลาดริมท่าเรือในจังหวัดภูเก็ตเมื่อวันจันทร์ทำให้พ่อค้าบาดเจ็บเก้าคน"),
    )
    prepare([story.pk])
    return story
