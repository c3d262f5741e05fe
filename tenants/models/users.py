from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Staff see every business; anyone else sees those they are a member of."""
