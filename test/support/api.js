/** A client for the routes behind a panel's address. A reply is its JSON with `http`, the status, added. */
export function apiAt(address) {
  const token = new URL(address).searchParams.get('token')
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
  async function send(path, init) {
    const response = await fetch(new URL(`.${path}`, address), { headers, ...init })
    return { ...(await response.json()), http: response.status }
  }
  return {
    get: (path, query) => send(`${path}?${new URLSearchParams(query)}`),
    post: (path, body) => send(path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }),
  }
}
