async def test_duplicates_are_resolved_in_turn_order(rig):
    log = await rig.play("""
        ann: /wow start rounds:1 first:@ann
        bob press: Join
        cy: /wow join
        ann: /wow go
        ann dm: start, street, statement, sport
        bob dm: street start sweet statement
        cy press: Enter words
        cy form: start statement split
        wait 62
    """)
    assert "ann +3 (total 3): statement (2), sport" in log.channel
    assert "bob +2 (total 2): street, sweet" in log.channel
    assert "cy +2 (total 2): start, split" in log.channel
    assert "ann wins" in (await rig.play("wait 12")).channel
