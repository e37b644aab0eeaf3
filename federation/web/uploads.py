"""Fields for files and pasted text. Each states its limit, which static/uploads.js checks before sending."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.functional import keep_lazy_text
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from federation.files.zips import File, uploaded_file

MB = 2**20


@keep_lazy_text
def _with_size(text: Any, max_bytes: int) -> str:
    return str(text) % {"size": max_bytes // MB}


class _Limited(forms.Field):
    too_large: Any

    def __init__(self, *, max_bytes: int, help_text: Any = "", **kwargs: Any) -> None:
        self.max_bytes = max_bytes
        limit = _with_size(_("Up to %(size)s MB."), max_bytes)
        self.too_large = _with_size(self.too_large, max_bytes)
        super().__init__(help_text=format_lazy("{} {}", help_text, limit), **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {
            "data-max-bytes": self.max_bytes,
            "data-too-large": self.too_large,
        }

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and self.size_of(value) > self.max_bytes:
            raise forms.ValidationError(str(self.too_large))

    def size_of(self, value: Any) -> int:
        raise NotImplementedError


class UploadField(_Limited, forms.FileField):
    default_error_messages = {"required": _("Please choose a file.")}
    too_large = _("The file is larger than %(size)s MB, so it is not attached. Please choose a smaller one.")

    def size_of(self, value: "UploadedFile[bytes]") -> int:
        return value.size or 0


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadsField(UploadField):
    """Several files or, with `is_folder`, all files of a folder. The limit is for all together."""

    widget = _FilesInput

    def __init__(self, *, is_folder: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.widget.attrs["webkitdirectory"] = is_folder

    def clean(self, data: Any, initial: Any = None) -> list[File]:
        files = [uploaded_file(each.name, each.size, each) for each in data or ()]
        if self.required and not files:
            raise forms.ValidationError(self.error_messages["required"])
        if sum(each.size for each in files) > self.max_bytes:
            raise forms.ValidationError(str(self.too_large))
        return files


class PasteField(_Limited, forms.CharField):
    too_large = _("The text is larger than %(size)s MB. Please shorten it.")

    def size_of(self, value: str) -> int:
        return len(value.encode())
