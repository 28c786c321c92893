"""What puts the page in someone else's: the snippet, its frame's height, and QR codes."""
