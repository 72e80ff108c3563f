import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ("url", models.TextField(verbose_name="canonical URL")),
            ],
        ),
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
        migrations.CreateModel(
            name="SiteState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField(default=0)),
                ("public_revision", models.BigIntegerField(default=0)),
                ("withdrawal_revision", models.BigIntegerField(default=0)),
                ("generation", models.CharField(blank=True, max_length=64)),
                ("index_revision", models.BigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "status",
                "verbose_name_plural": "status",
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("id", models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ("name", models.TextField(verbose_name="name")),
            ],
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recommender", models.CharField(blank=True, max_length=32)),
                ("parameters", models.JSONField(default=dict)),
                ("weights", models.BinaryField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField(verbose_name="URL")),
                ("title", models.TextField(blank=True, verbose_name="title")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("public", models.BooleanField(default=False, verbose_name="public")),
                (
                    "created",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("revision", models.BigIntegerField(default=0, editable=False)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="posts",
                        to="tagsuggest.document",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tagsuggest_posts",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spelling", models.CharField(max_length=255)),
                ("private", models.BooleanField(default=False)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taggings",
                        to="tagsuggest.post",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="taggings",
                        to="tagsuggest.tag",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="post",
            name="tags",
            field=models.ManyToManyField(
                related_name="posts", through="tagsuggest.Tagging", to="tagsuggest.tag"
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField()),
                ("replaced", models.JSONField(default=list)),
                ("withdraws", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "revision"], name="tagsuggest_change_user"),
                    models.Index(
                        fields=["withdraws", "revision"], name="tagsuggest_change_withdraws"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ImportReceipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.BigIntegerField()),
                ("marks", models.BinaryField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "page"), name="tagsuggest_receipt_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="MutedTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("spelling", models.CharField(max_length=255)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "key"), name="tagsuggest_muted_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="MirroredRow",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("public", models.BooleanField()),
                ("digest", models.BigIntegerField()),
                ("revision", models.BigIntegerField()),
                (
                    "post",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mirrored_rows",
                        to="tagsuggest.post",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["post", "public", "key"], name="tagsuggest_mirrored_post")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="tagging",
            constraint=models.UniqueConstraint(
                fields=("tag", "post"), name="tagsuggest_tagging_once"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["user", "revision"], name="tagsuggest_post_user"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                fields=["document", "public", "revision"], name="tagsuggest_post_page"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(
                fields=("user", "document"), name="tagsuggest_post_once"
            ),
        ),
    ]
