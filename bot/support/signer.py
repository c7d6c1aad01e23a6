"""Seals data into text that fits in a link. Only the holder of the secret can make one, or read it."""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import shake_256

_SIGNATURE_BYTES = 32
_TAG_BYTES = 12


class Signer:
    def __init__(self, secret: str, purpose: str) -> None:
        """What is sealed for one `purpose` cannot be opened for another."""
        self._signing_key = hmac.digest(secret.encode(), f"sign {purpose}".encode(), "sha256")
        self._tagging_key = hmac.digest(secret.encode(), f"tag {purpose}".encode(), "sha256")
        self._hiding_key = hmac.digest(secret.encode(), f"hide {purpose}".encode(), "sha256")

    def seal(self, data: bytes) -> str:
        signature = hmac.digest(self._signing_key, data, "sha256")
        return urlsafe_b64encode(signature + self._masked(data, signature)).decode().rstrip("=")

    def open(self, sealed: str) -> bytes | None:
        """None for text that this signer did not make."""
        try:
            whole = urlsafe_b64decode(sealed + "==")
        except ValueError:
            return None
        data = self._masked(whole[_SIGNATURE_BYTES:], whole[:_SIGNATURE_BYTES])
        # Sealing again checks the signature, and also refuses another spelling of the same bytes.
        return data if hmac.compare_digest(self.seal(data), sealed.rstrip("=")) else None

    def tag(self, text: str) -> str:
        """A short signature, for text that travels as it is."""
        return hmac.digest(self._tagging_key, text.encode(errors="replace"), "sha256")[:_TAG_BYTES].hex()

    def _masked(self, data: bytes, signature: bytes) -> bytes:
        """Encrypts or decrypts. The signature is the nonce, so no two texts share a key stream."""
        stream = shake_256(self._hiding_key + signature).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
