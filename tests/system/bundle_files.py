"""The bundle's header, read and forged as docs/bundle.md describes it."""

import hashlib

HEADER_SIZE = 160
DIGEST = slice(32, 64)
MIB = 1 << 20


def digest_of(file):
    def blake(data):
        return hashlib.blake2b(data, digest_size=32).digest()

    blocks = (blake(file[at:at + MIB]) for at in range(HEADER_SIZE, len(file), MIB))
    return blake(bytes(file[:DIGEST.start]) + b"".join(blocks))


def with_true_digest(file):
    return bytes(file[:DIGEST.start]) + digest_of(file) + bytes(file[DIGEST.stop:])
