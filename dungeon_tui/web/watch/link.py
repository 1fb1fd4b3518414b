"""The link that players open, and how it is shown to the game master."""

import io
import socket
from ipaddress import ip_address

import segno
from rich.console import Console

from dungeon_tui.rules.core.errors import RefusedError

# These are set aside for documentation, so the way to them is the way to the network at large.
_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


def link_to(listener: socket.socket, host: str, secret: str) -> str:
    address, port, *_ = listener.getsockname()
    if ip_address(address).is_unspecified:
        host = _address_on_the_network(listener.family)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{f'{secret}/' if secret else ''}"


def _address_on_the_network(family: socket.AddressFamily) -> str:
    """Connecting a datagram socket sends nothing. It only has the system choose which of our addresses to use."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            return str(probe.getsockname()[0])
    except OSError:
        raise RefusedError("cannot tell this computer's address on the network; give it with --host ADDRESS") from None


def announce(link: str, *, has_secret: bool, is_local: bool) -> None:
    reach = "this computer only" if is_local else "anyone on the network who has the link"
    print(f"Serving {link} to {reach}. Ctrl+C stops it.")
    if has_secret:
        code = io.StringIO()
        segno.make_qr(link).terminal(code, compact=True)
        # The blocks stand for the light squares, so on a light terminal they need colours of their own.
        Console().out(code.getvalue().rstrip("\n"), style="bright_white on black", highlight=False)
        print("The link is a new one each time.", flush=True)
    else:
        print("For phones on your network, add --host 0.0.0.0.", flush=True)
