"""A history of chats: what it holds, who may see it, and how to find messages in it."""
