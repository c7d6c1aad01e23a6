worker: env WORDPARLOR_ROLE=worker python -m adapters.cli run
web: env WORDPARLOR_ROLE=web python -m adapters.cli run
