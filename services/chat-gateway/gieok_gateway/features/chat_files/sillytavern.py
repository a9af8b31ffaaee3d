"""Reads and writes SillyTavern's JSON Lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.files.documents import Json, flag_of, list_of, mapping, number_of, text_of, write
from gieok_gateway.features.chat_files.dates import write_moment
from gieok_gateway.features.chat_files.hand_edits import FiledEdit, read_edits
from gieok_gateway.features.chat_files.origins import KEY, row_of, without_copies
from gieok_gateway.features.chat_files.transcript import ChatFile, Summary
from gieok_gateway.story.messages import Message
from gieok_models.excerpts import one_line
from gieok_runtime.problems import Invalid

OURS = "gieok"
"""This is our key in `chat_metadata`, for a title and memory, and the `api` of our own replies."""
READ = {"mes", "is_user", "is_system", "send_date", "swipes", "swipe_id", "swipe_info"}
HEADER = {"chat_metadata", "user_name", "character_name", "create_date"}
UNUSED_METADATA = ("note_prompt", "world_info", "scenario", "variables", "script_injects", "attachments")
SPEAKER_CHARACTERS = 200
ATTACHMENTS = ("image", "media", "file", "files", "video", "tool_invocations")


def read(rows: Iterable[tuple[str, Any]], chat: ChatFile) -> None:
    """Reads rows into `chat`. Each row comes with words that say where in the file it is."""
    ours: Json = {}
    running: list[tuple[str, Numbers, bool]] = []
    for index, (where, row) in enumerate(rows):
        if not index and isinstance(row, dict) and "mes" not in row and row.keys() & HEADER:
            ours = _header(row, chat)
            continue
        if not isinstance(row, dict) or "mes" not in row:
            raise Invalid(f"{where.capitalize()} is not a message: it has no `mes`.")
        if memory := mapping(row.get("extra")).pop("memory", None):
            if running:
                chat.report.note("Only the latest running summary is kept, since it retells the earlier ones")
            text = text_of(memory, f"{where.capitalize()}: extra.memory")
            running = [(text, Numbers([(0, len(chat.messages) + 1)]), False)]
        chat.add(_message(row, where, chat), row.get("send_date"), where)
    chat.summarize([*map(_summary, list_of(ours.get("summaries"), "The header's summaries")), *running])
    chat.edits = read_edits(ours.get("edits"))
    _name_speakers(chat)


def _name_speakers(chat: ChatFile) -> None:
    """In a group chat, each reply keeps the name of its speaker."""
    names = {
        index: one_line(str(row_of(each).get("name") or ""))[:SPEAKER_CHARACTERS]
        for index, each in enumerate(chat.messages)
        if each.role == "assistant" and not (each.hidden or each.narration)
    }
    if len(speakers := dict.fromkeys(filter(None, names.values()))) > 1:
        chat.report.note("The replies of several speakers all become this character's", *speakers)
        for index, name in names.items():
            chat.messages[index] = replace(chat.messages[index], speaker=name)


def _header(row: Json, chat: ChatFile) -> Json:
    chat.header, metadata = row, mapping(row.get("chat_metadata"))
    ours = mapping(metadata.pop(OURS, None))
    chat.name(ours.get("title"))
    if unused := [name for name in UNUSED_METADATA if metadata.get(name)]:
        chat.report.note("These settings of the chat are kept for export, but have no effect", *unused)
    return ours


def _summary(told: Any) -> tuple[str, Numbers, bool]:
    try:
        return text_of(told["text"], "A summary"), Numbers.read(told["messages"]), bool(told.get("pinned"))
    except (TypeError, LookupError, ValueError) as error:
        raise Invalid("Each summary in the header must have `text` and `messages`.") from error


def _text(value: Any, where: str, chat: ChatFile) -> str:
    if isinstance(value, dict) and "message" in value:  # Chub writes it this way.
        chat.report.leave_out(value, but=("message",))
        value = value["message"]
    return text_of(value, where)


def _message(row: Json, where: str, chat: ChatFile) -> Message:
    place = where.capitalize()
    text = _text(row["mes"], f"{place}: mes", chat)
    texts = [
        _text(each, f"{place}: a swipe", chat) for each in list_of(row.get("swipes"), f"{place}: swipes")
    ]
    chosen = number_of(row.get("swipe_id"), f"{place}: swipe_id")
    if chosen is not None and chosen in range(len(texts)):
        selected = int(chosen)
    else:
        selected = texts.index(text) if text in texts else len(texts)
    if not text and selected < len(texts):
        text = texts[selected]
    if texts[selected : selected + 1] not in ([], [text]):
        chat.report.note("Where a message differs from its selected swipe, it replaces that swipe", where)
    quotable = [each for each in (text, *texts) if each.strip()]
    texts[selected : selected + 1] = [text]

    infos = list_of(row.get("swipe_info"), f"{place}: swipe_info")[: len(texts)]
    for info in infos:
        mapping(mapping(info).get("extra")).pop("memory", None)
    rest = without_copies({name: row[name] for name in row if name not in READ}, quotable, chat.report)
    if attached := [name for name in ATTACHMENTS if mapping(rest.get("extra")).get(name)]:
        chat.report.note("Attachments and tool calls are kept for export, but not shown", *attached)
    variants: list[Json] = []
    for index, each in enumerate(texts):
        info = without_copies(mapping(infos[index]), quotable, chat.report) if index < len(infos) else {}
        said = ({"swipe": info} if info else {}) | ({"row": rest} if index == selected else {})
        variants.append({"text": each, "origin": _origin(said)})
    current = variants.pop(selected)
    if len(others := [each for each in variants if each["text"].strip()]) < len(variants):
        chat.report.note("Swipes without text are left out", where)
    return Message(
        "user" if flag_of(row.get("is_user"), f"{place}: is_user") else "assistant",
        text,
        hidden=flag_of(row.get("is_system"), f"{place}: is_system"),
        origin=current["origin"],
        others=others,
        selected=sum(bool(each["text"].strip()) for each in variants[:selected]),
        narration=mapping(rest.get("extra")).get("type") == "narrator",
    )


def _origin(said: Json) -> Json:
    extra = mapping(mapping(said.get("row", said.get("swipe"))).get("extra"))
    made_here = extra.get("api") == OURS and isinstance(extra.get("model"), str)
    return {KEY: said, "model": extra["model"]} if made_here else {KEY: said}


def export(
    header: Json,
    title: str,
    messages: list[Message],
    summaries: list[Summary],
    edits: list[FiledEdit],
    user: str,
    character: str,
) -> bytes:
    """Writes the file without a final newline, which RisuAI cannot read."""
    told = [{"text": each.text, "messages": each.messages.spans, "pinned": each.pinned} for each in summaries]
    edited = [each.model_dump(mode="json", exclude_defaults=True) for each in edits]
    ours = {
        name: value for name, value in (("title", title), ("summaries", told), ("edits", edited)) if value
    }
    metadata = mapping(header.get("chat_metadata")) | ({OURS: ours} if ours else {})
    first = {"user_name": user, "character_name": character, **header, "chat_metadata": metadata}
    rows = (_row(each, user if each.role == "user" else character) for each in messages)
    return "\n".join(map(write, (first, *rows))).encode()


def _row(message: Message, name: str) -> Json:
    infos = list(_infos(message))
    row = {"name": name, "extra": {}, **row_of(message)}
    if "row" not in message.origin.get(KEY, {}):  # The file showed another variant.
        kind = {"type": "narrator"} if message.narration else {}
        row |= infos[message.selected] | {"extra": mapping(infos[message.selected].get("extra")) | kind}
    row |= {
        "is_user": message.role == "user",
        "is_system": message.hidden,
        "send_date": write_moment(message.at),
        "mes": message.text,
    }
    if message.others or "swipe" in message.origin.get(KEY, {}):
        texts = [variant["text"] for variant in message.variants]
        row |= {"swipe_id": message.selected, "swipes": texts, "swipe_info": infos}
    return row


def _infos(message: Message) -> Iterator[Json]:
    for origin in (variant["origin"] for variant in message.variants):
        said = origin.get(KEY, {})
        extra = {"api": OURS, "model": origin["model"]} if "model" in origin else {}
        extra = said.get("row", {}).get("extra", extra)
        yield said.get("swipe") or {"send_date": write_moment(message.at), "extra": extra}
