"""Cuts text with a real tokenizer."""

from tokenizers import CompiledTokenizer


def encode(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False).ids)


def pieces_of(tokenizer: CompiledTokenizer, ids: list[int]) -> list[str]:
    """For each token, the characters whose last byte it carries."""
    stream = tokenizer.decode_stream(skip_special_tokens=False)
    pieces: list[str] = []
    held: list[int] = []
    given = 0
    for token in ids:
        text = stream.step(token)
        if text is None:
            # The stream holds back whole characters too, while a later one is unfinished.
            held.append(token)
            text = tokenizer.decode(held, skip_special_tokens=False).rstrip("\ufffd")
            pieces.append(text[given:])
            given = max(given, len(text))
        else:
            pieces.append(text[given:])
            held = []
            given = 0
    if held:  # the text ends in U+FFFD, which looks like an unfinished character
        pieces[-1] += tokenizer.decode(held, skip_special_tokens=False)[given:]
    return pieces
