from hermes_search_core import Secret, find_secrets, mask_secrets


def test_a_secret_is_only_the_value():
    assert find_secrets("postgres://app:Moss41brook@db/shop") == [Secret(15, 26, "Moss41brook")]


def test_known_values_are_masked_bare():
    assert mask_secrets("try Moss41brook", ["Moss41brook"]) == "try [redacted]"
