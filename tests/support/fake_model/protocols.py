"""These are the two wire formats. An `ending` is a fault, or None for an answer that ends well."""

import json
from typing import NamedTuple

from tests.support.fake_model.script import BLOCKED, CUT_OFF, Call, Thought


class Tokens(NamedTuple):
    prompt: int
    answer: int
    thought: int
    cached: int


def event(data):
    return f"data: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


class OpenAI:
    @staticmethod
    def read(request, body):
        messages = [(each["role"], each["content"]) for each in body["messages"]]
        wanted = body.get("response_format", {}).get("json_schema", {})
        return Call(
            body["model"],
            "\n".join(text for role, text in messages if role == "system"),
            [(role, text) for role, text in messages if role != "system"],
            wanted.get("schema"),
            wanted.get("name"),
            max_tokens=body.get("max_tokens") or body.get("max_completion_tokens"),
            key=request.headers.get("Authorization", "").removeprefix("Bearer ") or None,
            body=body,
        )

    @staticmethod
    def piece(piece):
        delta = {"reasoning_content": piece.text} if isinstance(piece, Thought) else {"content": piece}
        return event({"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": delta}]})

    @classmethod
    def end(cls, ending, usage):
        choice = {"index": 0, "delta": {}, "finish_reason": cls._reason(ending)}
        last = event({"choices": [], "usage": cls._usage(usage)}) if usage else b""
        return event({"choices": [choice]}) + last + b"data: [DONE]\n\n"

    @classmethod
    def whole(cls, text, ending, usage):
        message = {"role": "assistant", "content": text or None}
        choice = {"index": 0, "message": message, "finish_reason": cls._reason(ending)}
        return {"object": "chat.completion", "choices": [choice], "usage": usage and cls._usage(usage)}

    @staticmethod
    def _reason(ending):
        return {BLOCKED: "content_filter", CUT_OFF: "length"}.get(ending, "stop")

    @staticmethod
    def _usage(usage):
        return {
            "prompt_tokens": usage.prompt,
            "completion_tokens": usage.answer + usage.thought,
            "completion_tokens_details": {"reasoning_tokens": usage.thought},
            "prompt_tokens_details": {"cached_tokens": usage.cached},
            "total_tokens": usage.prompt + usage.answer + usage.thought,
        }


class Gemini:
    @classmethod
    def read(cls, request, body):
        config = body.get("generationConfig", {})
        schema = config.get("responseJsonSchema")
        return Call(
            request.match_info["model"],
            cls.text(body.get("systemInstruction", {})),
            [
                ("user" if each["role"] == "user" else "assistant", cls.text(each))
                for each in body["contents"]
            ],
            schema,
            schema and schema.get("title"),
            max_tokens=config.get("maxOutputTokens"),
            key=request.headers.get("x-goog-api-key") or request.headers.get("Authorization"),
            body=body,
        )

    @staticmethod
    def text(content):
        return "\n".join(part["text"] for part in content.get("parts", ()))

    @staticmethod
    def piece(piece):
        part = {"text": piece.text, "thought": True} if isinstance(piece, Thought) else {"text": piece}
        return event({"candidates": [{"content": {"role": "model", "parts": [part]}}]})

    @classmethod
    def end(cls, ending, usage):
        return event(cls.whole("", ending, usage))

    @staticmethod
    def whole(text, ending, usage):
        candidate = {"finishReason": {BLOCKED: "SAFETY", CUT_OFF: "MAX_TOKENS"}.get(ending, "STOP")}
        if text:
            candidate["content"] = {"role": "model", "parts": [{"text": text}]}
        names = "promptTokenCount", "candidatesTokenCount", "thoughtsTokenCount", "cachedContentTokenCount"
        counts = dict(zip(names, usage, strict=True)) if usage else {}
        return {"candidates": [candidate], "usageMetadata": counts}
