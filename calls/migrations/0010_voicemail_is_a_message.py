from django.db import migrations

REFILE = """
UPDATE calls_call SET disposition = 'message'
WHERE disposition = 'abandoned' AND (voicemail_sid <> '' OR voicemail <> '')
"""


class Migration(migrations.Migration):
    dependencies = [("calls", "0009_keep_a_yes")]

    operations = [migrations.RunSQL(REFILE, migrations.RunSQL.noop)]
