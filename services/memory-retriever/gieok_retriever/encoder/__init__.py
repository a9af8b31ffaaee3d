"""The local encoder is a multilingual Granite model that runs on CTranslate2."""

from gieok_retriever.encoder.files import prepare

__all__ = ["prepare"]
