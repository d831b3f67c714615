import pytest

from solver import InputError, check_claim


@pytest.mark.parametrize(
    ("game", "claim", "start", "counterexample"),
    [
        ("coins", "n & (n-1) == 0", 1, "1"),
        ("coins", "n & (n-1) == 0", 2, "4"),
        ("coins", "is_prime(n)", 4, "9"),
        ("n-1; n-2; n-999999999", "n%3==0", 1, "999999999"),
        ("n-1; n-2", "n%3==0 and n!=3*10^17", 1, str(3 * 10**17)),
        ("kayles", "n==10^12", 1, str(10**12)),
        ("wythoff", "b==2*a or a==2*b", 1, "(2,4)"),
    ],
)
def test_the_smallest_counterexample(game, claim, start, counterexample):
    report = check_claim(game, losing=claim, start=start, seconds=30)
    assert (report.verdict, str(report.counterexample)) == ("refuted", counterexample)
    assert report.line


@pytest.mark.parametrize(
    ("game", "claim", "start"),
    [
        ("halving", {"losing": "ctz(n)%2==1"}, 1),
        ("let k=3; n-j for j in 1..k", {"winning": "n%(k+1)"}, 0),
        ("m for m in (n+1)/2..n-1", {"losing": "n&(n+1)==0"}, 1),
        ("subtract(2,4,7)", {"losing": "n%3==0"}, 20),
        ("n-d for d in digits(n)", {"losing": "n%10==0"}, 1),
        ("kayles", {"winning": "n>0"}, 0),
    ],
)
def test_right_claims_are_proved(game, claim, start):
    assert check_claim(game, **claim, start=start, seconds=30).verdict == "proved"


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        ("coins", "n==2 or n==9 or n>3 and is_prime(n)"),
        ("state a,b; (a-k,b) for k in 1..a; (a,b-k) for k in 1..b", "a==b"),
    ],
)
def test_a_claim_beyond_the_prover_only_holds(game, claim):
    report = check_claim(game, losing=claim, seconds=2)
    assert (report.verdict, report.counterexample) == ("holds", None)
    assert report.checked_to >= 5


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ({}, "Give one claim"),
        ({"losing": "n", "winning": "n"}, "Give one claim"),
        ({"losing": "n%2=0"}, "=="),
        ({"losing": "1/(n-1)"}, "claim divides by zero.*position 1"),
    ],
)
def test_mistakes(claim, message):
    with pytest.raises(InputError, match=message):
        check_claim("coins", **claim)
