import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

import tagsuggest
from tagsuggest.rest.schema import build_schema

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_schema_is_valid_and_has_every_operation(api):
    schema = api.get("/tagsuggest/schema/").json()
    validate_schema(schema)
    assert not GENERATOR_STATS  # No warning or error.
    assert sum(map(len, schema["paths"].values())) == 12


def test_a_hosts_own_spectacular_schema_includes_the_api(settings):
    settings.REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
    assert SchemaGenerator().get_schema(public=True)["paths"] == build_schema()["paths"]


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_generated_requests_get_the_documented_answers(transactional_db, api, ann, mode, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    token = "t" * 32
    headers = {"X-CSRFToken": token}
    cookies = {"sessionid": api.cookies["sessionid"].value, "csrftoken": token}
    document = build_schema()
    for operations in document["paths"].values():
        for operation in operations.values():
            del operation["security"]  # Made-up credentials would get no further than a 403.
    schema = schemathesis.openapi.from_dict(document)
    application, statuses = get_wsgi_application(), set()

    for operation in (result.ok() for result in schema.get_all_operations()):
        if mode.is_negative and not operation.body and not operation.query:
            continue

        @hypothesis_settings(
            max_examples=hypothesis_settings.default.max_examples // 10,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def check(case):
            if "{id}" in case.path:
                post = tagsuggest.save_post(ann, "https://a.example/", "Rye bread", ["bread"])
                case.path_parameters["id"] = post.pk
            response = case.call(app=application, headers=headers, cookies=cookies)
            case.validate_response(response, checks=CHECKS)
            statuses.add(response.status_code)

        check()

    assert statuses >= ({400} if mode.is_negative else {200, 201, 204})
    assert 403 not in statuses
