def shows_every_picture(rig):
    """With no public address, Slack has only the pictures that can go with their post."""
    return rig.parlor.services.platform.capabilities.name != "slack"
