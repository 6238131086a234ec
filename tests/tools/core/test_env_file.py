import pytest

from tools.core.errors import InputError
from tools.core.settings import Settings, get_settings


@pytest.fixture
def settings_of(tmp_path, monkeypatch, set_env):
    def read(text):
        (file := tmp_path / ".env").write_text(text, encoding="utf-8")
        monkeypatch.setitem(Settings.model_config, "env_file", str(file))
        set_env()
        return get_settings()

    return read


@pytest.mark.parametrize(
    "text",
    [
        'GAKJU_API_TOKEN="s3cret', "GAKJU_API_TOKEN: s3cret", "GAKJU_API_TOKEN:s3cret", "GAKJU_API_TOKEN s3cret",
        "GAKJU_API_TOKEN＝s3cret", "set GAKJU_API_TOKEN=s3cret", '$env:GAKJU_API_TOKEN="s3cret"', "GAKJU_API_TOKEN='s3'cret'",
        "GAKJU_API_TOKEN=${s3cret}", 'NOTE="open\nGAKJU_API_TOKEN=s3cret\nOTHER=x"', "GAKJU_API_TOKEN=s3cret\nGAKJU_API_TOKEN=",
        "\u200bGAKJU_API_TOKEN=s3cret", "GAKJU_OIDC_ISSUER: https://s3cret.invalid",
    ],
)  # fmt: skip
def test_a_line_that_names_a_setting_and_does_not_set_it_is_refused(settings_of, text):
    with pytest.raises(InputError, match=r"Line \d of \.env gives GAKJU_") as refusal:
        settings_of(text)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("\ufeffexport GAKJU_API_TOKEN = 'a b' # ours\r\n", "a b"),
        ("gakju_api_token=a\nanother program's line", "a"),
        ("# GAKJU_API_TOKEN: off\nOPENAI_API_KEY=${UNSET}\nMY_GAKJU_API_TOKEN x", None),
        ('GAKJU_API_TOKEN=\nOPENAI_API_KEY=""  # none', None),
    ],
)
def test_a_file_as_people_write_it_is_read(settings_of, text, token):
    read = settings_of(text).gakju_api_token
    assert (read and read.get_secret_value()) == token
