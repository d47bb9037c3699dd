"""An SMTP server that can hang."""

import asyncio
from email import message_from_bytes, policy
from typing import NamedTuple

from aiosmtpd.controller import Controller

from tests.support.site import free_port


class Mail(NamedTuple):
    id: str
    to: str
    text: str


class Smtp:
    def __init__(self):
        port = free_port()
        self.url = f"smtp://127.0.0.1:{port}"
        self.server = Controller(
            self, hostname="127.0.0.1", port=port, server_hostname="localhost", ready_timeout=30
        )
        self.mails = []
        self.is_hanging = False
        self.held = 0

    async def handle_DATA(self, server, session, envelope):
        """aiosmtpd cancels this if the sender goes away, so that such a mail never arrives."""
        self.held += self.is_hanging
        while self.is_hanging:
            await asyncio.sleep(0.05)
        mail = message_from_bytes(envelope.content, policy=policy.default)
        text = mail.get_body(["plain"]).get_content().replace("\r\n", "\n")
        self.mails.append(Mail(str(mail["Message-ID"]), envelope.rcpt_tos[0], text))
        return "250 OK"
