from django.urls import path
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from demo_site import urls


class EmptyView(APIView):
    """The floor for a REST request."""

    permission_classes = [IsAuthenticated]

    def post(self, request: Request) -> Response:
        return Response({})


urlpatterns = [*urls.urlpatterns, path("tagsuggest/empty/", EmptyView.as_view())]
