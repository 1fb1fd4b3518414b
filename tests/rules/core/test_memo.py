from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book


def test_an_answer_is_kept_until_any_argument_changes():
    joined = cache_last_call(lambda first, second: [first, second])
    assert joined("a", "b") is joined("a", "b")
    assert [joined("a", "c"), joined("b", "c")] == [["a", "c"], ["b", "c"]]


def test_answers_are_kept_for_one_book_and_never_given_for_another():
    asked = []

    @cache_per_book
    def cost(book, spell):
        asked.append(spell)
        return book[spell]

    cheap, dear = {"hex": 1, "mend": 2}, {"hex": 5}
    assert [cost(cheap, "hex"), cost(cheap, "mend"), cost(cheap, "hex"), cost(dear, "hex")] == [1, 2, 1, 5]
    assert asked == ["hex", "mend", "hex"]
