"""Convert mail: one message, a mailbox, or Outlook's `.msg`."""
