from django.urls import path

from games.web.review import pages

urlpatterns = [
    path("review", pages.page, name="review"),
    path("review/<str:round_number>", pages.page),
    path("review/<str:round_number>/<str:move_number>", pages.page, name="review_move"),
    path("review.json", pages.download, name="review_json"),
]
