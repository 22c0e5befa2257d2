"""The other end of `chat_app.py`, in Hermes's interpreter. It answers each line with one."""

import asyncio
import json
import sys
from typing import Any

from cron.jobs import list_jobs
from cron.scheduler import run_job
from gateway.config import GatewayConfig, Platform, PlatformConfig
from gateway.platforms.base import BasePlatformAdapter, MessageEvent, SendResult
from gateway.run import GatewayRunner
from gateway.session import SessionSource
from hermes_cli.plugins import discover_plugins

sent: list[str] = []


class ChatApp(BasePlatformAdapter):  # type: ignore[misc]
    async def connect(self, **_: object) -> bool:
        return True

    async def disconnect(self) -> None:
        pass

    async def send(self, chat_id: str, content: str, *_: object, **__: object) -> Any:
        sent.append(content)
        return SendResult(success=True, message_id=str(len(sent)))

    async def get_chat_info(self, chat_id: str) -> dict[str, str]:
        return {"name": chat_id}


def app_of(runner: Any, platform: Any) -> Any:
    if platform not in runner.adapters:
        app = runner.adapters[platform] = ChatApp(PlatformConfig(enabled=True), platform)
        app.set_message_handler(runner._handle_message)
        app.set_busy_session_handler(runner._handle_active_session_busy_message)
    return runner.adapters[platform]


async def deliver(runner: Any, messages: list[dict[str, Any]]) -> str:
    sent.clear()
    for number, message in enumerate(messages):
        while number and not any(hasattr(a, "steer") for a in runner._running_agents.values()):
            await asyncio.sleep(0.01)
        sender = message["sender"] | {"platform": Platform(message["sender"]["platform"])}
        event = MessageEvent(text=message["text"], source=SessionSource(**sender))
        await app_of(runner, event.source.platform).handle_message(event)
    owners = (runner, *runner.adapters.values())
    while tasks := [task for each in owners for task in each._background_tasks if not task.done()]:
        await asyncio.wait(tasks)
    return "\n".join(sent)


async def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    discover_plugins()
    runner = GatewayRunner(GatewayConfig())
    while line := await asyncio.to_thread(sys.stdin.readline):
        request = json.loads(line)
        if "job" in request:
            job = next(job for job in list_jobs() if job["name"] == request["job"])
            answer = (await asyncio.to_thread(run_job, job))[2]
        else:
            answer = await deliver(runner, request["messages"])
        print(json.dumps(answer), file=answers, flush=True)


asyncio.run(main())
