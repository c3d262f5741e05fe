from django.db import migrations, models

import knowledge.models.corpus


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0004_private_collections"),
    ]

    operations = [
        migrations.AddField(
            model_name="passage",
            name="row",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="reading_version",
            field=models.PositiveSmallIntegerField(
                default=knowledge.models.corpus.reading_version, editable=False
            ),
        ),
        # The sweep reads these again. One that is still waiting will be read in full anyway.
        migrations.RunSQL(
            "UPDATE knowledge_source SET reading_version = 1 WHERE status IN ('done', 'failed')",
            migrations.RunSQL.noop,
        ),
    ]
