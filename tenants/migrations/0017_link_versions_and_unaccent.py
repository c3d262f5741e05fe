from django.contrib.postgres.operations import UnaccentExtension
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tenants", "0016_sending_holds"),
    ]

    operations = [
        UnaccentExtension(),
        migrations.AddField(
            model_name="appointment",
            name="link_version",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
