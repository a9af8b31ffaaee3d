"""The local encoder, and fetching it."""

import pytest

from gieok_retriever.encoder import model, prepare
from gieok_runtime.starting import CannotStart


@pytest.fixture
def offline(monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError

    prepare()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)


def test_it_knows_a_translation_from_another_sentence():
    english, korean, other = model.load().embed(["The cat is asleep.", "고양이가 자고 있다.", "Taxes rose."])
    assert english.vector @ korean.vector == pytest.approx(0.74, abs=0.02)  # So does the model under PyTorch.
    assert english.vector @ other.vector == pytest.approx(0.55, abs=0.02)


def test_a_text_gets_the_same_vector_alone_and_padded_in_a_batch():
    [alone], [batched, _] = model.load().embed(["Tea?"]), model.load().embed(["Tea?", "word " * 60])
    assert alone.vector @ batched.vector > 0.999


def test_every_text_gets_a_vector_and_a_huge_one_is_cut():
    *empty, huge = model.load().embed(["", " ", "\u200b", "?!", "word " * 5000])
    assert [(each.vector.shape, len(each.tokens.vectors)) for each in empty] == [((384,), 0)] * 4
    assert len(huge.tokens.vectors) == model.TEXT_TOKENS


@pytest.mark.usefixtures("offline")
def test_once_fetched_it_needs_no_network():
    assert (prepare() / "model.bin").is_file()


@pytest.mark.usefixtures("offline")
def test_a_failed_download_or_an_unfit_folder_is_one_sentence(monkeypatch, tmp_path):
    monkeypatch.setenv("GIEOK_ENCODER_DIR", str(tmp_path))
    with pytest.raises(CannotStart, match="Cannot download the recall encoder"):
        prepare()
    (tmp_path / "file").touch()
    monkeypatch.setenv("GIEOK_ENCODER_DIR", str(tmp_path / "file"))
    with pytest.raises(CannotStart, match="GIEOK_ENCODER_DIR"):
        prepare()
