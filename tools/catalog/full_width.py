"""The wide forms of Latin letters, digits and signs, which Japanese and Chinese keyboards type."""

_TO_ASCII = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)} | {0x3000: ord(" ")}


def narrowed(text: str) -> str:
    """Not NFKC, which would also turn a label's m² into m2."""
    return text if text.isascii() else text.translate(_TO_ASCII)
