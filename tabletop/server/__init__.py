"""What stands between the network and Django: uvicorn, proxies, limits and logs."""
