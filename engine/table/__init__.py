"""The one authority: it runs commands, checks permissions and builds each seat's view."""
