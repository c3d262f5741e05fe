from typing import Any

from django import forms

from knowledge.models import Collection
from referee.discussion import MAX_QUESTION_CHARACTERS
from referee.drafts import MAX_BYTES, Draft, UnusableDraft, pasted_draft, read_draft
from referee.models import Claim
from referee.papers.authors import Author
from referee.papers.submissions import MAX_REASON


class PaperForm(forms.Form):
    draft: Draft

    # An empty file is let through, to be refused in the words that suit it.
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(required=False)
    collection = forms.ModelChoiceField[Collection](None, required=False, to_field_name="slug")
    uses_own_sources = forms.BooleanField(required=False)

    def __init__(self, author: Author, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.collections = author.collections.filter(passage_count__gt=0)
        self.fields["collection"].queryset = self.collections  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text):
            both = "You chose a file and pasted text too. Give one or the other."
            raise forms.ValidationError(both if file else "Choose a file, or paste your text.")
        try:
            self.draft = (
                read_draft(file.read(MAX_BYTES + 1), file.name) if file else pasted_draft(text)
            )
        except UnusableDraft as problem:
            raise forms.ValidationError(str(problem)) from None


class DisputeForm(forms.Form):
    claim = forms.IntegerField(min_value=1)
    should_be = forms.ChoiceField(choices=Claim.Verdict.choices, required=False)
    reason = forms.CharField(max_length=MAX_REASON, required=False)


class QuestionForm(forms.Form):
    text = forms.CharField(
        max_length=MAX_QUESTION_CHARACTERS, error_messages={"required": "Type a question first."}
    )
