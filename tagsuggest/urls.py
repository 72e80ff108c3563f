app_name = "tagsuggest"
urlpatterns: list = []
