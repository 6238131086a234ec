from tools.document.geometry import Box, LineBox, lines_within


def test_part_of_a_line_is_boxed_by_the_width_of_its_characters():
    text = "1. 가나다"  # 0.55 + 0.3 + 0.3 + 3 ems
    (line,) = lines_within(text, [LineBox(0, 6, Box(1, 0, 0.1, 0.415, 0.2))], 3, 5, moved_to=10)
    assert line == LineBox(10, 12, Box(1, 0.115, 0.1, 0.315, 0.2))
