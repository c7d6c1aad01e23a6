def shows_every_picture(rig):
    """With no public address, Slack has no pictures."""
    return rig.parlor.services.platform.capabilities.name != "slack"
