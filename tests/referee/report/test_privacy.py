"""Nobody but its owner finds a draft or an upload, and deleting one leaves nothing."""

import io
import logging
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_q.models import OrmQ

from knowledge.chat.readers import link_for
from knowledge.hooks.mcp import search_knowledge
from knowledge.models import Collection, Document, Invitation, Passage, Posting
from knowledge.models.privacy import Ownable, across_owners, private_to
from knowledge.retrieval.search import search
from referee import urls
from referee.discussion import discuss
from referee.drafts import pasted_draft
from referee.models import Paper
from referee.papers.authors import Author, guest_name, key_name, user_name
from referee.papers.bibliography import bibliography_of, delete_upload
from referee.papers.erasure import erase_abandoned
from referee.papers.submissions import delete_paper, submit
from tenants.models import Membership, User
from tenants.scope import across_tenants
from tests.api_keys import issue_key
from tests.referee.report.conftest import TEXT, TUNNEL, stored, upload, work

SECRETS = ["zephyrine", "quillon", "tunnel.txt", "your own sources"]
REFEREE = list(apps.get_app_config("referee").get_models())


@pytest.fixture
def own(author, paper, library):
    """The author's own collection, beside a report with every kind of row."""
    upload(author)
    work()
    with author.scope():
        discuss(paper, [library], "Explain claim 3")
        return bibliography_of(author.owner)


def leaks(text):
    return [secret for secret in SECRETS if secret in text.lower()]


def tables_holding(word):
    with connection.cursor() as cursor:
        return [
            table
            for table in connection.introspection.table_names()
            if cursor.execute(f'SELECT 1 FROM "{table}" t WHERE t::text ILIKE %s', [f"%{word}%"])
            and cursor.fetchone()
        ]


def private_rows():
    """Counted past every manager."""
    tables = [model._meta.db_table for model in REFEREE]
    tables += [
        "knowledge_embedding",
        "knowledge_vectorset",
        "knowledge_collection WHERE owner > ''",
    ]
    with connection.cursor() as cursor:
        return sum(cursor.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables)


def test_no_query_finds_private_rows_unless_it_is_the_owners(author, own):
    def found():
        rows = [model._base_manager.exists() for model in REFEREE]
        held = [
            model.objects.filter(collection=own).exists() for model in (Document, Passage, Posting)
        ]
        return [*rows, *held, Collection.objects.filter(pk=own.pk).exists()]

    assert all(issubclass(model, Ownable) for model in REFEREE)
    with across_tenants():
        assert not any(found())
    with private_to("user:0"):
        assert not any(found())
    with private_to(author.owner):
        assert all(found())
    with pytest.raises(Collection.DoesNotExist):
        search(own, "tunnel")


@pytest.mark.parametrize("who", ["superuser", "colleague"])
def test_other_people_get_none_of_a_papers_pages(client, plumbing, paper, own, desk, who):
    user = User.objects.create_user(who, is_superuser=who == "superuser")
    Membership.objects.create(tenant=plumbing, user=user, role="owner")
    client.force_login(user)
    with across_owners():
        passage, source = own.passages.get().pk, own.uploads.get().pk

    assert not [each for each in SECRETS[:3] if each in client.get(desk).text.lower()]
    for pattern in urls.of_a_paper:
        more = [passage] * (pattern.name == "passage")
        url = reverse(f"referee:{pattern.name}", args=[plumbing.slug, paper.pk, *more])
        assert client.post(url, {"text": "Why?", "claim": 1}).status_code == 404, url
    assert client.post(f"{desk}sources/{source}/delete/").status_code == 404
    assert client.get(f"/ask/{own.pk}/").status_code == 403
    assert not leaks(client.get("/ask/", follow=True).text)
    assert Client().get(paper.get_absolute_url()).status_code == 403


def test_an_author_made_a_viewer_reads_and_deletes_and_starts_nothing(
    signed_in, plumbing, author, paper, own, desk
):
    Membership.objects.update(role="viewer")
    with author.scope():
        source = own.uploads.get().pk
    page = signed_in.get(desk).text
    assert paper.title in page and "tunnel.txt" in page and 'type="file"' not in page
    assert "Dispute</button>" not in signed_in.get(paper.get_absolute_url()).text
    assert "Zephyrine" in signed_in.get(f"{paper.get_absolute_url()}report.md").text

    of_it = [f"{paper.pk}/{each}/" for each in ["revise", "questions", "dispute", "resume"]]
    for path in ["", "sample/", "sources/", *of_it]:
        assert signed_in.post(desk + path, {"text": TEXT, "claim": 1}).status_code == 403, path

    for path in [f"{paper.pk}/delete/", f"sources/{source}/delete/"]:
        assert signed_in.post(desk + path).url == desk
    assert private_rows() == 0


def test_a_viewer_with_an_invitation_checks_papers_as_a_guest(signed_in, plumbing, library, desk):
    Membership.objects.update(role="viewer")
    invitation = Invitation.objects.create(tenant=plumbing, collection=library, name="Ada", cap=1)
    signed_in.get(link_for(invitation))
    form = {"text": TEXT, "collection": library.slug}
    assert [signed_in.post(desk, form).status_code for _ in range(2)] == [302, 400]


def test_a_source_is_not_read_through_another_authors_paper(signed_in, plumbing, paper):
    other = Author(plumbing, "user:0")
    upload(other)
    work()
    with other.scope():
        passage = Passage.objects.get(collection__owner=other.owner)
    assert signed_in.get(f"{paper.get_absolute_url()}passages/{passage.pk}/").status_code == 404


def test_the_admin_shows_a_superuser_nothing(client, plumbing, member, author, library, own):
    with author.scope():
        submit(author, pasted_draft(TEXT), collection=library)
    assert OrmQ.objects.exists()
    client.force_login(User.objects.create_superuser("root"))
    pages = [
        reverse("admin:index"),
        reverse("admin:tenants_tenant_delete", args=[plumbing.pk]),
        reverse("admin:tenants_user_delete", args=[member.pk]),
        reverse("admin:knowledge_collection_delete", args=[library.pk]),
        reverse("admin:django_q_ormq_change", args=[OrmQ.objects.get().pk]),
        *(reverse(f"admin:knowledge_{name}_add") for name in ["source", "invitation"]),
        *(
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            for model in admin.site._registry
            if model._meta.app_label in {"knowledge", "django_q"}
        ),
    ]
    for page in pages:
        response = client.get(page, follow=True)
        assert (response.status_code, leaks(response.text)) == (200, []), page
    for page in ["change", "history", "delete"]:
        response = client.get(f"/admin/knowledge/collection/{own.pk}/{page}/")
        assert response.status_code in {302, 404}


def test_a_key_mcp_and_the_commands_find_nothing(client, plumbing, paper, own):
    key = {"Authorization": f"Bearer {issue_key(plumbing, 'site')[1]}"}
    listed = client.get("/api/v1/collections", headers=key).json()["items"]
    assert [each["slug"] for each in listed] == ["harbours"]
    assert client.get("/api/v1/papers", headers=key).json()["items"] == []
    for path in [f"collections/{own.slug}/documents", f"papers/{paper.pk}"]:
        assert client.get(f"/api/v1/{path}", headers=key).status_code == 404
    assert not leaks(search_knowledge("Where is the railway tunnel?").model_dump_json())
    for command in ["search", "ask"]:
        with pytest.raises(CommandError) as refusal:
            call_command(command, tenant=plumbing.slug, collection=own.slug, stdout=io.StringIO())
        assert "harbours" in str(refusal.value)
        assert not leaks(str(refusal.value))


def test_whoever_reads_an_invitations_link_does_not_get_the_guests_drafts(plumbing, library, desk):
    invitation = Invitation.objects.create(tenant=plumbing, collection=library, name="Ada")
    guest, inviter = Client(), Client()
    for browser in (guest, inviter):
        browser.get(link_for(invitation))
    report = guest.post(desk, {"text": TEXT, "collection": library.slug}).url

    assert guest.get(report).status_code == 200
    assert inviter.get(report).status_code == 404
    Invitation.objects.update(is_active=False)
    assert guest.get(report).status_code == 403


def test_a_failure_is_logged_without_the_drafts_words(author, library, monkeypatch, caplog):
    def fail(text, **options):
        raise ValueError(text)

    monkeypatch.setattr("referee.claims.split_claims", fail)
    with author.scope():
        submit(author, pasted_draft(TEXT), collection=library)
    with caplog.at_level(logging.ERROR):
        work()
    assert "ValueError" in caplog.text
    assert not leaks(caplog.text)


def test_deleting_leaves_no_row_vector_posting_or_file(settings, tmp_path, author, library):
    settings.MEDIA_ROOT = tmp_path
    first = stored(author, library)
    revision = stored(author, library, series=first.series, version=2)
    source = upload(author)
    work()
    assert "knowledge_posting" in tables_holding("quillon")

    with author.scope():
        discuss(first, [library], "Explain claim 3")
        delete_paper(revision)
        delete_upload(source)
    assert private_rows() == 0
    assert tables_holding("quillon") == tables_holding("zephyrin") == list(tmp_path.iterdir()) == []


def test_deleting_one_source_keeps_its_namesake(author):
    doomed = upload(author)
    upload(author, text=TUNNEL.replace("Quillon", "Verrin"))
    work()
    with author.scope():
        delete_upload(doomed)
        [hit] = search(bibliography_of(author.owner), "tunnel")
    assert "Verrin" in hit.passage.text
    assert tables_holding("quillon") == []


@pytest.mark.parametrize("holder", ["member", "plumbing"])
def test_private_rows_go_with_their_user_or_business(request, own, holder):
    request.getfixturevalue(holder).delete()
    connection.check_constraints()
    assert private_rows() == 0


def test_what_nobody_can_reach_any_more_is_erased(plumbing, library, author):
    long_ago = timezone.now() - timedelta(days=401)
    key, _ = issue_key(plumbing, "old")
    key.revoked_at = timezone.now()
    key.save()
    stored(Author(plumbing, key_name(key.pk)), library)
    stored(Author(plumbing, guest_name("gone")), library, created_at=long_ago)
    kept = {
        stored(Author(plumbing, guest_name("here")), library),
        stored(author, library, created_at=long_ago),
    }
    erase_abandoned()
    with across_owners():
        assert set(Paper.objects.all()) == kept


@pytest.mark.parametrize("was", ["member", "staff"])
def test_whoever_has_left_a_business_loses_their_work_there(member, rival, own, was):
    Membership.objects.all().delete()
    if was == "staff":
        User.objects.update(is_staff=True)
        erase_abandoned()
        assert tables_holding("quillon") and tables_holding("zephyrin")
        User.objects.update(is_staff=False)
    elsewhere = Author(rival, user_name(member.pk))
    with elsewhere.scope():
        Membership.objects.create(tenant=rival, user=member, role="viewer")
    upload(elsewhere, text="The Verrin ferry sails at dawn.")
    work()

    erase_abandoned()
    assert tables_holding("quillon") == tables_holding("zephyrin") == []
    assert tables_holding("verrin")


def test_a_suspended_member_keeps_their_work(own):
    User.objects.update(is_active=False)
    before = private_rows()
    erase_abandoned()
    assert private_rows() == before
