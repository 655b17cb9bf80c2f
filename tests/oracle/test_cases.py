"""Requests whose answers come from a separate model of the rules."""

import hashlib
import json

import pytest
from faulty import Engine
from helpers import ROOT

import dicechess as dc
from dicechess.notation.arguments import as_rules
from dicechess.oracle.verbs.protocol import read_request, reply

CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted((ROOT / "tests" / "data" / "cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
]


@pytest.mark.parametrize("case", CASES)
def test_the_reply_is_right(case):
    status, _, text = reply(case["ask"], as_rules(case.get("rules", "dice"))).partition(" ")
    if "error" in case:
        assert (status, text.partition(":")[0]) == ("error", case["error"])
    elif "sha256" in case:
        if hashlib.sha256(text.encode()).hexdigest() != case["sha256"] and "rules" not in case:
            # A digest cannot say which turns differ, but the independent engine can.
            assert set(text.split()) == set(
                Engine()(str(read_request(case["ask"], dc.parse))).split()[1:]
            )
        assert (status, len(text.split())) == ("ok", case["count"])
        assert hashlib.sha256(text.encode()).hexdigest() == case["sha256"]
    else:
        assert (status, text) == ("ok", case["answer"])
