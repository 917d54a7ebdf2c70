"""A card is a byte, 16 * suit + rank, so a card lies on its own suit's next rank when it is one less."""

from .refusal import Refusal

RANKS = "A23456789TJQK"
SUITS = "SHDC"
RANK = 0x0F
ACE, KING = 1, 13

CARDS = {r + s: 16 * suit + rank for suit, s in enumerate(SUITS) for rank, r in enumerate(RANKS, ACE)}
NAMES = {card: name for name, card in CARDS.items()}

FULL_RUNS = tuple(bytes(range(16 * suit + KING, 16 * suit, -1)) for suit in range(4))
# Cards move together exactly when they are a slice of this.
DESCENDING = b"\xff".join(FULL_RUNS)


def pack(suits: int) -> bytes:
    """The 104 cards in order: eight sets of ace to king, taking the suits in turn."""
    return b"".join(FULL_RUNS[number % suits][::-1] for number in range(8))


def parse_card(name: str) -> int:
    card = CARDS.get(name.strip().upper().replace("10", "T"))
    if card is None:
        raise Refusal("bad_message", f"{name[:8]!r} is not a card: write a rank of {RANKS}, then a suit of {SUITS}.")
    return card


def names(cards: bytes) -> list[str]:
    return [NAMES[card] for card in cards]
