from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0008_notes_wait_for_a_person"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="agreed",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="call",
            name="agreed_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(
                condition=models.Q(("agreed_at", None), _negated=True),
                fields=["agreed_at"],
                name="yeses_waiting",
            ),
        ),
    ]
