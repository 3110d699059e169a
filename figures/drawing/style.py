"""What the course's drawings share. Each takes plain values and fills a matplotlib Figure."""

BLUE, ORANGE, GREY = "C0", "C1", "C3"
# Lines differ in dash and marker as well as colour, so that they can be told apart in print.
DASHES = ("-", "--", "-.", ":")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
