"""Other packages may use this SQL in their queries on `characters`. It takes the user as $1."""

MINE = "characters.user_id IS NOT DISTINCT FROM $1"
VISIBLE = "(characters.user_id = $1 OR characters.published)"
SUMMARY = f"""
    id, name, tagline, audience, published, featured, {MINE} AS mine,
    (SELECT version FROM avatars WHERE character_id = characters.id) AS avatar
"""
TEXTS = """
    description, profile, nickname, scenario, examples, system_prompt, character_note,
    post_history_instructions
"""
