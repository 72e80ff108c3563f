from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tagsuggest", "0002_import_receipt"),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("due", models.FloatField(null=True)),
                ("holder", models.CharField(blank=True, max_length=128)),
                ("leased_until", models.FloatField(default=0)),
                ("started", models.FloatField(default=0)),
                ("finished", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("failed", models.FloatField(default=0)),
                ("failures", models.IntegerField(default=0)),
            ],
        ),
    ]
