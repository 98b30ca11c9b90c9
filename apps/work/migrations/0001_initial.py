import django.db.models.functions.datetime
from django.db import migrations, models
from pgvector.django import VectorExtension


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        VectorExtension(),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("place", models.TextField()),
                ("message", models.TextField()),
                ("details", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("stage", models.TextField(primary_key=True, serialize=False)),
                ("keys", models.BigIntegerField()),
                ("seconds", models.FloatField()),
                ("last_done", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.TextField()),
                ("key", models.BigIntegerField()),
                ("created", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "batch",
                    models.IntegerField(
                        db_default=0, help_text="Size of the last batch it was tried in; 0 if none."
                    ),
                ),
                ("strikes", models.IntegerField(db_default=0, help_text="How often it was tried alone.")),
                ("set_aside", models.BooleanField(db_default=False)),
                ("error", models.TextField(db_default="")),
            ],
            options={
                "indexes": [
                    models.Index(fields=["stage", "id"], name="work_in_order"),
                    models.Index(fields=["stage", "key"], name="work_by_key"),
                    models.Index(condition=models.Q(("batch__gt", 0)), fields=["stage"], name="work_tried"),
                ],
            },
        ),
    ]
