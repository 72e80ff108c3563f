from django.urls import path

from tagsuggest.rest import posts, schema_view, suggestions

app_name = "tagsuggest"
urlpatterns = [
    path("suggest/", suggestions.SuggestView.as_view(), name="suggest"),
    path("suggest/batch/", suggestions.BatchView.as_view(), name="batch"),
    path("complete/", suggestions.CompleteView.as_view(), name="complete"),
    path("muted/", suggestions.MutedView.as_view(), name="muted"),
    path("mute/", suggestions.MuteView.as_view(), name="mute"),
    path("unmute/", suggestions.UnmuteView.as_view(), name="unmute"),
    path("posts/", posts.PostListView.as_view(), name="posts"),
    path("posts/<int:id>/", posts.PostView.as_view(), name="post"),
    path("schema/", schema_view.SchemaView.as_view(), name="schema"),
]
