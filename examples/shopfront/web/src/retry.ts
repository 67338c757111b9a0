/** Sends a request again, after a growing pause, until it succeeds. */
export async function withRetry(send: () => Promise<Response>, attempts = 3): Promise<Response> {
  let response = await send();
  for (let attempt = 1; attempt < attempts && !response.ok; attempt++) {
    await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** attempt));
    response = await send();
  }
  return response;
}
