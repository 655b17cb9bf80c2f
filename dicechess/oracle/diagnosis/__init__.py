"""From a wrong answer to a finding: take it apart, shrink it, group it and name it."""
