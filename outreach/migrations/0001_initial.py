import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tenants.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tenants", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=255)),
                ("reference", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("notice", "Notice"),
                            ("reminder", "Reminder"),
                            ("emergency", "Emergency"),
                        ],
                        default="notice",
                        max_length=16,
                    ),
                ),
                (
                    "recipient",
                    models.CharField(
                        choices=[("caller", "Caller"), ("dispatch", "Dispatch")], max_length=16
                    ),
                ),
                ("to", tenants.models.fields.PhoneField(max_length=16)),
                ("body", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("sending", "Sending"),
                            ("unsent", "Unsent"),
                            ("blocked", "Blocked"),
                            ("uncertain", "Uncertain"),
                            ("sent", "Sent"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "carrier_sid",
                    models.CharField(blank=True, max_length=64, verbose_name="Twilio SID"),
                ),
                (
                    "error_code",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="Twilio error"),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="written"),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claimed_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="last tried"),
                ),
                (
                    "reviewed_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="checked by a person"),
                ),
                (
                    "appointment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="texts",
                        to="tenants.appointment",
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)s_set",
                        to="tenants.tenant",
                        verbose_name="business",
                    ),
                ),
            ],
            options={
                "verbose_name": "text",
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        fields=["tenant", "-created_at"], name="outreach_me_tenant__094c1d_idx"
                    ),
                    models.Index(
                        condition=models.Q(("error_code__isnull", False)),
                        fields=["to"],
                        name="bounces",
                    ),
                    models.Index(
                        condition=models.Q(("status__in", ["queued", "sending"])),
                        fields=["due_at"],
                        name="messages_in_flight",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tenant", "key", "recipient", "to"), name="one_message_per_key"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Suppression",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", tenants.models.fields.PhoneField(max_length=16)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="added"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)s_set",
                        to="tenants.tenant",
                        verbose_name="business",
                    ),
                ),
            ],
            options={
                "verbose_name": "opt-out",
                "ordering": ["-created_at"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tenant", "number"), name="one_suppression_per_number"
                    )
                ],
            },
        ),
    ]
