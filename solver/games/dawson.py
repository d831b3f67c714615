from solver.games.octal import Octal


class Dawson(Octal):
    name = "dawson"
    summary = "Knock out two neighbouring pins, which may cut a row in two."
    solution = "It is the octal game 0.07, whose Grundy values repeat every 34 from n = 53."
    example = "14"

    def __init__(self) -> None:
        super().__init__("0.07")
