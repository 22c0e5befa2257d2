"""Ordinary words that stand where a password could."""

from .patterns import word_set

NOT_PASSWORDS = word_set(
    # Grammar
    "the and but for not now nor was are has have had been being will would should must can could"
    " may might does did done that this these those there here what which who whom whose when where"
    " why how with without from into onto over under above below inside outside about after before"
    " again also still just only very too then than them they their theirs your yours mine ours his"
    " hers its you she him her our all any both each either neither some same such other another"
    " something nothing anything everything whatever somewhere elsewhere nowhere anywhere never"
    " always often already enough more most less least much many one two three four five six seven"
    " eight nine ten first second last next today tomorrow yesterday soon later please thanks"
    " is a an at be to of in on or it as if no"
    # What is said of a password
    " wrong right correct incorrect valid invalid good bad fine okay great better best worse worst"
    " weak weaker strong stronger short shorter long longer simple easy easier hard harder complex"
    " safe unsafe secure insecure secret private public unique random common old new fresh stale"
    " empty blank absent present unknown known lost gone forgotten hidden shown given taken stolen"
    " broken written chosen kept sent set unset reset read held found built made left put out off"
    " required optional mandatory necessary unnecessary temporary permanent different identical"
    " important sufficient current ready active due dead plain plaintext cleartext clear numeric"
    " alphanumeric lowercase uppercase ascii unicode text true false yes none null nil undefined"
    " default auto automatic manual standard normal similar personal confidential critical crucial"
    " essential vital irrelevant redundant obsolete legacy dumb stupid silly garbage junk overkill"
    " mismatch match matches error failure fail ok n/a todo tbd redacted expired denied missing"
    " changed updated hashed encrypted disabled enabled failed accepted rejected unchanged"
    " case-sensitive case-insensitive auto-generated hard-coded read-only write-only one-time"
    " single-use non-empty up-to-date out-of-date least characters bcrypt scrypt argon"
    # Types and variables
    " str string bytes bytearray int integer bool boolean char varchar number object list dict"
    " secretstr securestring value val arg args input data param prompt result response self"
    " await async lambda function return require raise pass include omit same-origin write"
)

COMMON_PASSWORDS = word_set(
    "password passwords postgres postgresql administrator localhost database changeme guest admin"
    " root test testing example username internet computer raspberry rabbitmq keycloak wordpress"
    " minioadmin elasticsearch clickhouse influxdb cassandra nextcloud homeassistant developer"
    " development production security business football baseball superuser operator sysadmin"
    " anonymous application welcome sunshine princess whatever neo4j 8080 8443 5432 3306 6379 1024"
    " 2048 4096 8192"
)
"""Default passwords that are also ordinary words or numbers, so a bare one proves nothing."""

_DESCRIBING_ENDINGS = ("ed", "ing", "ly", "able", "ible", "ive", "ous", "less", "ful")


def describes_a_password(word: str) -> bool:
    """Whether "the password is WORD" says something about it, such as "outdated"."""
    word = word.lower().rstrip("!")
    return word in NOT_PASSWORDS or word.endswith(_DESCRIBING_ENDINGS)
