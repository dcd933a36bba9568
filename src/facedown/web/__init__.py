"""Pages, the JSON API and sockets. All of it is made from outlooks and told entries."""
