"""Pages that use the widget and the template tag as host sites do, under a strict CSP."""

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpResponse, JsonResponse
from django.template import RequestContext, Template
from django.urls import include, path

from demo_site.middleware import content_security_policy
from tagsuggest.forms import TagField


class LinkForm(forms.Form):
    url = forms.CharField(required=False)
    title = forms.CharField(required=False)
    tags = TagField()


class GroupForm(forms.ModelForm, LinkForm):
    """Any model will do to show the widget in the admin."""


admin_site = admin.AdminSite(name="widget_admin")
admin_site.register(Group, form=GroupForm, fields=["name", "url", "title", "tags"])


def page(body, head=""):
    """A view of this template. Posted to, it answers with the cleaned data."""

    def view(request):
        data = request.POST or None
        form = LinkForm(data, initial={"tags": request.GET.getlist("tag")})
        if data and form.is_valid():
            return JsonResponse(form.cleaned_data)
        template = Template(
            f"{{% load tagsuggest %}}<!doctype html><html><head>{head}</head><body>{body}</body>"
        )
        context = {"form": form, "formset": forms.formset_factory(LinkForm, extra=2)()}
        return HttpResponse(template.render(RequestContext(request, context | request.GET.dict())))

    return content_security_policy(view)


WIDGET = """<form method="post">{% csrf_token %}{{ form.as_p }}
<button>Save</button><button type="reset">Reset</button></form>{{ form.media }}"""
FORMSET = """<form>{% csrf_token %}{% for row in formset %}<section>{{ row }}</section>{% endfor %}
<div id="blank" hidden>{{ formset.empty_form }}</div></form>{{ formset.media }}"""
HOST_FORM = """<form><input name="url"><input name="title" value="Rye bread">
<div id="wrapper"><input id="theirs"></div></form>"""
ATTACH = """{% tagsuggest_attach "#theirs" syntax=syntax after="#wrapper" %}"""

urlpatterns = [
    path("widget/", page(WIDGET)),
    path("formset/", page(FORMSET)),
    path("attach/", page(HOST_FORM, head=ATTACH)),
    path("admin/", admin_site.urls),
    path("tagsuggest/", include("tagsuggest.urls")),
]
