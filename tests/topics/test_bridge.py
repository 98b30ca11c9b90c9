import numpy as np

from apps.glossary.engine.glossary import Glossary, Meaning, Spelling
from apps.language.analysis import Analysed
from apps.language.vocabulary import vocabulary
from apps.topics.engine.mining import Corpus


def entry(learned=False, weight=1.0, whole="", **words):
    spellings = tuple(Spelling(lang, word, word) for lang, own in words.items() for word in own.split())
    return Meaning(spellings, weight, whole, learned)


def keys(texts, *meanings, rejected=(), names=(), vectors=None):
    """The keys of each text, given as its language and its words."""
    analysed = [Analysed(lang, [words], [], list(names), [], []) for lang, words in texts]
    corpus = Corpus.of(
        dict(enumerate(analysed)), Glossary(meanings, rejected), vectors or vocabulary().vectors
    )
    return [set(article.prominence) for article in corpus.articles.values()]


def test_everyday_words_and_places_cross_with_an_empty_glossary():
    chinese, thai = keys([("zh", "日本 地震 警察"), ("th", "ญี่ปุ่น แผ่นดินไหว ตำรวจ")])
    assert chinese == thai == {"@JP", "地震", "警察"}


def test_a_part_stands_for_its_whole_and_never_the_reverse():
    chinese, thai = keys([("zh", "泰国"), ("th", "ภูเก็ต")])
    assert (chinese, thai) == ({"@TH"}, {"@TH", "@TH/Phuket"})
    reef = entry(zh="永暑礁", th="ไฟเออรีครอส", whole="南沙")
    assert keys([("zh", "南沙"), ("th", "ไฟเออรีครอส")], reef)[1] >= keys([("zh", "南沙")])[0]


def test_the_sense_nearest_to_the_unambiguous_neighbours_is_chosen():
    senses = entry(th="นิวเคลียส", zh="核武器"), entry(th="นิวเคลียส", zh="细胞")
    chinese = ("zh", "核武器 细胞 导弹 炸弹 基因 细菌")
    _, arms, biology = keys([chinese, ("th", "ขีปนาวุธ นิวเคลียส ระเบิด"), ("th", "ยีน นิวเคลียส แบคทีเรีย")], *senses)
    assert arms & {"核武器", "细胞"} == {"核武器"}
    assert biology & {"核武器", "细胞"} == {"细胞"}


def test_one_thai_word_meets_each_of_its_chinese_words():
    first, second, thai = keys(
        [("zh", "快递"), ("zh", "速递"), ("th", "พัสดุด่วน")], entry(zh="快递 速递", th="พัสดุด่วน")
    )
    assert first == second == thai


def test_the_analysts_entries_win_over_vectors_and_over_learning():
    texts = [("zh", "警察 巡捕 衙役"), ("th", "ตำรวจ")]
    learned = entry(learned=True, zh="衙役", th="ตำรวจ")
    assert keys(texts, learned)[1] == {"衙役"}
    assert keys(texts, learned, entry(zh="巡捕", th="ตำรวจ"))[1] == {"巡捕"}
    assert keys(texts, rejected=[entry(zh="警察", th="ตำรวจ")])[1] == {"ตำรวจ"}
    assert keys(texts, entry(th="ตำรวจ", weight=0))[1] == set()


def test_names_with_equal_vectors_must_also_sound_alike():
    def all_equal(lang, terms):
        return np.ones((len(terms), 1), np.float32)

    names = ("布什", "特朗普", "ทรัมป์")
    assert keys([("zh", "布什"), ("th", "ทรัมป์")], names=names, vectors=all_equal)[1] == {"ทรัมป์"}
    assert keys([("zh", "布什 特朗普"), ("th", "ทรัมป์")], names=names, vectors=all_equal)[1] == {"特朗普"}
