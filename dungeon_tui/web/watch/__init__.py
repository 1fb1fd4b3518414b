"""The players' view as a page for their phones. It is drawn from that value alone, and takes no commands."""
