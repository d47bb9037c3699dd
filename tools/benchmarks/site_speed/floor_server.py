"""The floor: one Django view with no middleware, under plain ASGI, on the site's database."""

import json
import socket
import sys

import django
import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, models, transaction
from django.http import JsonResponse
from django.urls import path

from liars.settings import DATABASES

ROWS = 100

settings.configure(DATABASES=DATABASES, ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
django.setup()


class Counter(models.Model):  # noqa: DJ008
    version = models.PositiveIntegerField(default=0)

    class Meta:
        app_label = "floor"


class Step(models.Model):  # noqa: DJ008
    counter = models.ForeignKey(Counter, models.CASCADE)
    code = models.CharField(max_length=12)

    class Meta:
        app_label = "floor"


@transaction.atomic
def step(request, row):
    counter = Counter.objects.select_for_update().get(pk=row)
    Step.objects.create(counter=counter, code=json.loads(request.body)["move"])
    counter.version += 1
    counter.save(update_fields=["version"])
    return JsonResponse({"version": counter.version})


urlpatterns = [path("<int:row>", step)]

if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Counter)
        editor.create_model(Step)
    Counter.objects.bulk_create(Counter(pk=row) for row in range(ROWS))
    connection.close()
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # As `liars serve` has it, except that Django's handler knows no lifespan.
    config = uvicorn.Config(
        get_asgi_application(), lifespan="off", log_config=None, access_log=False
    )
    print("Listening.", flush=True)
    uvicorn.Server(config).run([listener])
