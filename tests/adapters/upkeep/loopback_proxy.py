"""An HTTP proxy, and a TLS front for a stand-in, both on the loopback."""

import asyncio
import ssl
from base64 import b64encode
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HERE = "127.0.0.1"


class Proxy:
    """It wants a password, and tunnels only to its own fronts."""

    def __init__(self, folder):
        self.certificate = _write_certificate(folder / "front.pem")
        self.tunnelled, self.direct = [], []  # Each piece that a client sent to a front, by the way it came.
        self._fronts, self._own_ports, self._servers = set(), set(), []

    async def start(self):
        self.url = f"http://it:p%40ss@{HERE}:{await self._listen(self._tunnel)}"

    def close(self):
        for server in self._servers:
            server.close()
            server.abort_clients()

    async def front(self, url):
        """Gives an https address for the stand-in at this http one."""

        async def forward(reader, writer):
            far_reader, far_writer = await asyncio.open_connection(HERE, int(url.rpartition(":")[2]))
            through = writer.get_extra_info("peername")[1] in self._own_ports
            record = self.tunnelled if through else self.direct
            await asyncio.gather(_copy(reader, far_writer, record), _copy(far_reader, writer, []))

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self._fronts.add(front := f"{HERE}:{await self._listen(forward, ssl=context)}")
        return f"https://{front}"

    async def _listen(self, handle, **options):
        self._servers.append(await asyncio.start_server(handle, HERE, 0, **options))
        return self._servers[-1].sockets[0].getsockname()[1]

    async def _tunnel(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        method, target, *_ = head.decode().split()
        if method != "CONNECT" or target not in self._fronts or b64encode(b"it:p@ss") not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(*target.split(":"))
        self._own_ports.add(far_writer.get_extra_info("sockname")[1])
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(_copy(reader, far_writer, []), _copy(far_reader, writer, []))


async def _copy(reader, writer, record):
    with suppress(OSError):
        while piece := await reader.read(1 << 16):
            record.append(piece)
            writer.write(piece)
    writer.close()


def _write_certificate(path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=stand-in")
    years = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HERE))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path.write_bytes(
        certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return path
