from solver.games.octal import Octal


class Kayles(Octal):
    name = "kayles"
    summary = "Knock out one pin or two neighbouring pins, which may cut a row in two."
    solution = "It is the octal game 0.77, whose Grundy values repeat every 12 from n = 71."
    example = "7 4"

    def __init__(self) -> None:
        super().__init__("0.77")
