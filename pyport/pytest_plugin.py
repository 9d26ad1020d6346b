"""The `parity` fixture. This loads in every pytest run, so it imports only pytest until the fixture is used."""
