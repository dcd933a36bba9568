"""Pages, the JSON API and sockets. All of it is made from views and told entries."""
